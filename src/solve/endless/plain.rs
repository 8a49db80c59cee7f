//! Finding a plain solution: one column of tiles for each number of sides, which all fit side by side.

use std::cmp::Reverse;

use crate::chunks::Patch;
use crate::solve::bits;
use crate::solve::options::Border;
use crate::solve::rules::Tables;
use crate::solve::tile::FIRST_SIDE;
use crate::{Result, memory};

/// By number of sides: a variant for each layer, or none.
pub(super) type Columns = Vec<Vec<u32>>;

/// Tiles that fit on every side are tried first, and then those that fit where `sample`'s cells meet.
pub(super) fn find(
    rules: &Tables,
    border: &Border,
    layers: u32,
    sample: &Patch,
) -> Result<Columns> {
    let (mut meeting, mut counts) = ([0u16; 16], 0u16);
    for cell in 0..sample.mesh().cell_count() as u32 {
        let links = sample.links_of(cell)?;
        counts |= 1 << links.len();
        for (face, link) in (FIRST_SIDE..).zip(links).filter(|(_, link)| link.side < 14) {
            meeting[face] |= 1 << (FIRST_SIDE as u32 + link.side);
            meeting[FIRST_SIDE + link.side as usize] |= 1 << face;
        }
    }
    let in_sample = |sides: &usize| counts >> sides & 1 == 1;
    for meeting in [[!0; 16], meeting] {
        let fit = |first: u32, second: u32| {
            rules.sides(first).all(|face| {
                let mut backs = rules.sides(second).filter(|back| meeting[face] >> back & 1 == 1);
                backs.all(|back| rules.support.fit(first, face, second, back))
            })
        };
        let (mut columns, all) = (vec![Vec::new(); rules.by_sides.len()], 0..rules.by_sides.len());
        for sides in all.clone().filter(in_sample).chain(all.filter(|sides| !in_sample(sides))) {
            let mut plain = memory::copy(&rules.by_sides[sides])?;
            border.0[FIRST_SIDE..][..sides].iter().for_each(|set| bits::intersect(&mut plain, set));
            for variant in bits::items(&rules.by_sides[sides]).filter(|&it| !fit(it, it)) {
                bits::remove(&mut plain, variant);
            }
            columns[sides] = column(rules, border, layers, &plain, |variant, layer| {
                let mut beside = columns.iter().filter_map(|other| other.get(layer));
                beside.all(|&other| fit(variant, other))
            })?;
        }
        if (0..columns.len()).filter(in_sample).all(|sides| !columns[sides].is_empty()) {
            return Ok(columns);
        }
    }
    Err(invalid!(
        "an endless solution starts from a plain one, and these rules have none; add a tile that fits \
         itself on every side{}",
        if layers > 1 { " for each layer, such that they can be stacked" } else { "" }
    ))
}

/// The number of tiles that meet a variant. One that meets few, such as the inside of a box, may leave
/// no way to lay anything else.
fn tiles_met(rules: &Tables, variant: u32) -> usize {
    let meets = |other: u32| {
        rules.sides(variant).any(|face| {
            rules.sides(other).any(|back| rules.support.fit(variant, face, other, back))
        })
    };
    rules.names.tiles.iter().filter(|tile| tile.variants.clone().any(meets)).count()
}

/// The best stack of the variants in `plain` that `suits` takes, or none.
fn column(
    rules: &Tables,
    border: &Border,
    layers: u32,
    plain: &[u64],
    suits: impl Fn(u32, usize) -> bool,
) -> Result<Vec<u32>> {
    let mut sets: Vec<Vec<u64>> = Vec::new();
    for layer in 0..layers {
        let mut set = memory::copy(plain)?;
        if let Some(below) = sets.last() {
            rules.support.across(below, 1, 0, &mut set);
            bits::intersect(&mut set, plain);
        }
        border.trim_ends(&mut set, layer, layers);
        let unsuited = bits::items(plain).filter(|&variant| !suits(variant, layer as usize));
        unsuited.for_each(|variant| bits::remove(&mut set, variant));
        sets.push(set);
    }
    let mut column: Vec<u32> = Vec::new();
    for set in sets.iter().rev() {
        let bears =
            |&variant: &u32| column.last().is_none_or(|&it| rules.support.fit(variant, 1, it, 0));
        let rank = |&variant: &u32| {
            (!bits::has(&rules.weighted, variant), Reverse(tiles_met(rules, variant)))
        };
        let Some(variant) = bits::items(set).filter(bears).min_by_key(rank) else {
            return Ok(Vec::new());
        };
        column.push(variant);
    }
    column.reverse();
    Ok(column)
}
