use quadrille::limits::MAX_CELLS_ON_EDGE;

use super::*;

fn soup(mesh: &Mesh) -> Mesh {
    let positions = mesh.corners().iter().map(|&at| mesh.positions()[at as usize]).collect();
    Mesh::new(
        positions,
        (0..mesh.corners().len() as u32).collect(),
        mesh.cells().offsets().to_vec(),
    )
    .unwrap()
}

#[test]
fn triangles_are_linked_once_by_an_edge_and_not_by_a_vertex() {
    let points = squares(2, 1).positions().to_vec();
    for (corners, links) in
        [([0, 1, 3, 1, 4, 3], vec![vec![1], vec![0]]), ([0, 1, 3, 1, 2, 5], vec![vec![], vec![]])]
    {
        let mesh = Mesh::from_triangles(points.clone(), corners.to_vec()).unwrap();
        assert_eq!(rows(mesh.adjacency().unwrap()), links);
        assert_eq!(rows(&soup(&mesh).connect(0.0).unwrap()), links);
    }
}

proptest! {
    #![proptest_config(support::seeded(300))]

    #[test]
    fn links_agree_with_comparing_every_pair(mesh in tangle()) {
        let edges = |cell: u32, by_place: bool| -> Vec<[u32; 2]> {
            let first_there = |vertex: u32| mesh.positions().iter().position(|&at| at == mesh.positions()[vertex as usize]).unwrap() as u32;
            let named: Vec<_> = mesh.cells().of(cell).iter().map(|&vertex| if by_place { first_there(vertex) } else { vertex }).collect();
            let ends = named.iter().zip(named.iter().cycle().skip(1));
            ends.filter(|(a, b)| a != b).map(|(&a, &b)| [a.min(b), a.max(b)]).collect()
        };
        for (links, by_place) in [(mesh.adjacency().unwrap().clone(), false), (soup(&mesh).connect(0.0).unwrap(), true)] {
            for (mut found, cell) in rows(&links).into_iter().zip(0..) {
                let touches = |other: &u32| *other != cell && edges(*other, by_place).iter().any(|edge| edges(cell, by_place).contains(edge));
                found.sort_unstable();
                prop_assert_eq!(found, (0..mesh.cell_count() as u32).filter(touches).collect::<Vec<_>>());
            }
        }
    }
}

#[test]
fn a_large_soup_is_linked_as_its_welded_mesh_is() {
    let mesh = squares(200, 170).triangulate().unwrap();
    for threads in [1, 3] {
        assert!(
            support::with_threads(threads, || soup(&mesh).connect(0.01)).unwrap()
                == *mesh.adjacency().unwrap()
        );
    }
}

#[test]
fn a_crowded_edge_refuses_adjacency_and_still_draws() {
    let book = |pages: usize| {
        let points = (0..pages + 2).map(|k| vec3(k as f32, (k * k) as f32, 0.0)).collect();
        Mesh::from_cells(points, (0..pages as u32).map(|page| [0, 1, page + 2])).unwrap()
    };
    assert_eq!(book(MAX_CELLS_ON_EDGE).adjacency().unwrap().of(5).len(), MAX_CELLS_ON_EDGE - 1);
    for pages in [MAX_CELLS_ON_EDGE + 1, 200_000] {
        support::assert_refused(book(pages).adjacency(), "more than 32 cells share the edge");
        assert_eq!(book(pages).triangles().unwrap().len(), pages);
        assert_eq!(book(pages).border_edge_count().unwrap(), 2 * pages);
    }
}
