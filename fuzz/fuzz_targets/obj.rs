//! What is read as OBJ is written and read back the same, and every step takes it.
#![no_main]

use quadrille::glam::DVec3;
use quadrille::io::{self, Format, MeshStyle};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(mesh) = io::read_obj(bytes) else { return };
    let style = MeshStyle { pixels: 16, ..MeshStyle::default() };
    let mut written = Vec::new();
    io::write_mesh(&mesh, &style, Format::Obj, &mut written).unwrap();
    let again = io::read_obj(&written).unwrap();
    assert_eq!(again.cells(), mesh.cells());
    // Far out, the origin may be chosen anew.
    if mesh.origin() == DVec3::ZERO {
        assert_eq!((again.origin(), again.positions()), (DVec3::ZERO, mesh.positions()));
    }
    assert_eq!(again.corner_uvs(), mesh.corner_uvs());
    assert_eq!(again.cell_objects(), mesh.cell_objects());
    assert_eq!(again.cell_materials(), mesh.cell_materials());

    // These may refuse the mesh, but not panic.
    for format in [Format::Png, Format::Svg, Format::Glb, Format::Json] {
        let _ = io::write_mesh(&mesh, &style, format, &mut std::io::sink());
    }
    let _ = (mesh.adjacency(), mesh.triangles(), mesh.dual(), mesh.pair(1), mesh.weld(0.5));
    let _ = mesh.ortho().and_then(|mut quads| quads.relax(Default::default()));
});
