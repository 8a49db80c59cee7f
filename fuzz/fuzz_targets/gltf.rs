//! What is read as glTF is written and read back with all its cells, and every step takes it.
#![no_main]

use quadrille::io::{self, Format, MeshStyle, Up};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(io::Model { mesh, .. }) = io::read_model(bytes, Up::Y) else { return };
    // Instances and zeros make large meshes of small files, and those are only slow.
    if mesh.corners().len() > 3000 {
        return;
    }
    let (style, mut written) = (MeshStyle { pixels: 16, ..MeshStyle::default() }, Vec::new());
    if io::write_mesh(&mesh, &style, Format::Glb, &mut written).is_ok() {
        let again = io::read_model(&written, Up::Y).unwrap().mesh;
        assert_eq!(again.cell_count(), mesh.triangle_count());
        assert_eq!(again.materials().len(), mesh.materials().len());
    }

    // These may refuse the mesh, but not panic.
    for format in [Format::Png, Format::Svg, Format::Obj, Format::Json] {
        let _ = io::write_mesh(&mesh, &style, format, &mut std::io::sink());
        io::left_out(&mesh, format);
    }
    let _ = mesh.weld(0.0).and_then(|welded| {
        let _ = (welded.dual(), welded.triangulate());
        welded.pair(1)?.ortho()?.relax(Default::default())
    });
});
