//! What each format cannot hold.

use super::folder::picture_kind;
use super::notes::{Notes, quoted};
use super::obj;
use crate::Mesh;
use crate::io::Format;
use crate::mesh::{Finish, Material, Texture};

/// A phrase for each kind of thing that a mesh holds and a file of this format would not. Pictures
/// are not meant to be read back, so they have none.
///
/// ```
/// use quadrille::{Color, grid::SquareGrid, io::{Format, left_out}};
///
/// let mut glass = SquareGrid::rectangle(1, 1, 1.0)?.mesh()?;
/// glass.set_colors(vec![Color::rgb(0, 0, 255).with_alpha(99); 4])?;
/// assert_eq!(left_out(&glass, Format::Obj), ["the opacity of vertex colors"]);
/// assert!(left_out(&glass, Format::Glb).is_empty());
/// # Ok::<(), quadrille::Error>(())
/// ```
pub fn left_out(mesh: &Mesh, format: Format) -> Vec<String> {
    let mut notes = Notes::default();
    let finishes = || mesh.materials().iter().map(|material| &material.finish);
    let is_foreign = |finish: &Finish| {
        format != format_of(finish)
            && !(finish.settings.is_empty() && finish.sampling.is_empty() && finish.maps.is_empty())
    };
    let textures = || mesh.materials().iter().flat_map(|material| textures(material, format));
    match format {
        Format::Png | Format::Svg => return Vec::new(),
        Format::Obj => {
            let own = mesh.corner_attributes.colors.as_deref();
            let mut colors = own.or(mesh.colors()).unwrap_or_default().iter();
            notes.add_if(colors.any(|color| color.a < 255), "the opacity of vertex colors");
            notes.add_if(own.is_some(), "colors that differ between the corners of a vertex");
            let names = obj::Names::of(mesh);
            let old = mesh.materials().iter().map(|material| &material.name).chain(mesh.objects());
            let pairs = old.zip(names.materials.iter().chain(&names.objects));
            for (old, new) in pairs.filter(|(old, new)| old != new && !old.is_empty()) {
                notes.add(format!("the name {}, which becomes {}", quoted(old), quoted(new)));
            }
        }
        Format::Glb => {
            let is_drawn = mesh.cell_count() > 0;
            notes.add_if(!is_drawn && mesh.vertex_count() > 0, "vertices, since there is no cell");
            notes.add_if(
                mesh.uvs().is_none() && textures().next().is_some(),
                "textures, since there are no UVs",
            );
        }
        Format::Json => notes.add_if(
            textures().any(|texture| texture.bytes.is_some()),
            "the pictures of textures (their paths are kept)",
        ),
    }
    let is_named_only =
        |material: &Material| material.finish.defined_in.as_ref().is_some_and(|it| !it.is_empty());
    notes.add_if(
        format != Format::Obj && mesh.materials().iter().any(is_named_only),
        "the paths of .mtl files that were not read",
    );
    let is_odd = |bytes: &[u8]| picture_kind(bytes).is_none();
    notes.add_if(
        textures().filter_map(|texture| texture.bytes.as_ref()).any(|bytes| is_odd(bytes)),
        "pictures that are neither PNG nor JPEG (their paths are kept)",
    );
    notes.add_if(finishes().any(is_foreign), "settings of materials other than color and texture");
    notes.into_list()
}

/// The textures of a material that a file of this format names.
fn textures(material: &Material, format: Format) -> impl Iterator<Item = &Texture> {
    let is_native = format == format_of(&material.finish);
    let maps = material.finish.maps.iter().filter(move |_| is_native);
    material.texture.iter().chain(maps.map(|map| &map.texture))
}

/// The only format that can hold these settings: the one that they were read from.
fn format_of(finish: &Finish) -> Format {
    if finish.is_gltf { Format::Glb } else { Format::Obj }
}
