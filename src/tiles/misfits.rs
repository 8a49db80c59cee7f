//! Finding the tiles whose sides do not meet.
//!
//! All tiles that can stand at a level must show the same profile on sides with the same corners.
//! The commonest is taken to be right, so an artist hears of the one tile that they changed.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};

use super::rim::rim;
use super::sides::{Profile, View};
use super::{TileSet, Turn};
use crate::{Result, memory};

/// A tile that is neither a trim nor a part, so that any other with its corners may take its place.
struct Plain {
    /// Its number in the set.
    index: usize,
    level: Option<u32>,
    /// Its corners, turned so that all tiles for them have the same.
    class: [u8; 8],
    /// Whether it has no block below, as all tiles at level 0.
    is_lowest: bool,
    sides: Vec<Side>,
}

#[derive(Clone, Copy)]
struct Side {
    view: View,
    /// What is drawn at the view's corners.
    corners: [u8; 4],
    /// Which of the different profiles it shows.
    profile: usize,
}

impl TileSet {
    /// A sentence for each tile with a side that does not meet the tiles beside, above or below it.
    /// It names both, and the point of the gap. Such a town is still built, with cracks.
    ///
    /// Trims are not compared. Of the parts of pieces, it names the [lone ones](Self::lone_parts).
    pub fn misfits(&self) -> Result<Vec<String>> {
        self.misfits_called(&memory::collect(self.named().map(|(name, _)| name.to_string()))?)
    }

    /// The same, with something else to call each tile.
    pub(crate) fn misfits_called(&self, names: &[String]) -> Result<Vec<String>> {
        let (tiles, profiles) = self.plain_tiles()?;
        let mut found = BTreeMap::new();
        let mut gaps = HashMap::default();
        for level in levels(&tiles) {
            let (here, above) = (at_level(&tiles, level)?, at_level(&tiles, level + 1)?);
            // The sides that may face each other, by whether they are floors and by their corners.
            let mut groups: BTreeMap<_, Vec<(usize, Side)>> = BTreeMap::new();
            for (standing, floors) in [(here, &[None, Some(1)][..]), (above, &[Some(0)])] {
                for tile in standing {
                    for &side in
                        tiles[tile].sides.iter().filter(|it| floors.contains(&it.view.floor()))
                    {
                        let key = (side.view.floor().is_some(), side.corners);
                        memory::push(groups.entry(key).or_default(), (tile, side))?;
                    }
                }
            }
            for mut group in groups.into_values() {
                group.sort_unstable_by_key(|(tile, side)| (side.profile, *tile, side.view.0));
                let alike = group.chunk_by(|a, b| a.1.profile == b.1.profile);
                let usual = alike.rev().max_by_key(|sides| sides.len()).unwrap_or_default();
                for &(tile, side) in &group {
                    let pair = [side.profile, usual[0].1.profile];
                    memory::reserve_table(&mut gaps, 1)?;
                    let gap = gaps
                        .entry(pair)
                        .or_insert_with(|| profiles[pair[0]].gap(&profiles[pair[1]]));
                    let Some(gap) = gap else { continue };
                    found.entry(tiles[tile].index).or_insert_with(|| {
                        let other = usual.iter().find(|other| other.0 != tile);
                        let other = other.map_or("a turned copy of itself", |it| &names[tiles[it.0].index]);
                        let (name, at) = (&names[tiles[tile].index], side.view.point(*gap));
                        format!(
                            "the {} of {name} does not meet {other}: only one of them has an open edge at \
                             x {:.3}, y {:.3}, z {:.3}",
                            side.view.name(), at.x, at.y, at.z
                        )
                    });
                }
            }
        }
        let lone = HashSet::from_iter(self.lone_parts()?.into_iter().map(|name| name.as_str()));
        for (index, _) in
            self.named().enumerate().filter(|(_, (name, _))| lone.contains(name.as_str()))
        {
            let why = "no other part meets one of its odd sides, or those share no corner";
            found.insert(index, format!("{} is not used: {why}", names[index]));
        }
        memory::collect(found.into_values())
    }

    fn plain_tiles(&self) -> Result<(Vec<Plain>, Vec<Profile>)> {
        let (mut tiles, mut profiles, mut numbers) = (Vec::new(), Vec::new(), HashMap::default());
        let all = self.named().enumerate();
        for (index, (name, mesh)) in
            all.filter(|(_, (name, _))| !name.is_trim() && name.odds().is_none())
        {
            let [corners, drawn]: [[u8; 8]; 2] = [name.kinds(), name.kinds().only(name.subject())]
                .map(|kinds| std::array::from_fn(|corner| kinds.at(corner)));
            let (rim, mut sides) = (rim(mesh)?, Vec::new());
            for view in View::all() {
                let profile = view.profile(&rim)?;
                memory::reserve_table(&mut numbers, 1)?;
                let number = *numbers.entry(profile.clone()).or_insert(profiles.len());
                if number == profiles.len() {
                    memory::push(&mut profiles, profile)?;
                }
                sides.push(Side { view, corners: view.0.map(|at| drawn[at]), profile: number });
            }
            let turned =
                |turn: Turn| std::array::from_fn(|at| corners[turn.corner(at % 4) + at / 4 * 4]);
            let class = Turn::all(true).map(turned).min().unwrap_or(corners);
            let is_lowest = drawn[..4] == [0; 4];
            memory::push(
                &mut tiles,
                Plain { index, level: name.level(), class, is_lowest, sides },
            )?;
        }
        Ok((tiles, profiles))
    }
}

/// The levels that have tiles of their own or lie below one, and one that stands for all others.
fn levels(tiles: &[Plain]) -> impl Iterator<Item = u32> + use<> {
    let own = tiles.iter().filter_map(|tile| tile.level).chain([0]);
    let other = own.clone().max().unwrap_or(0) + 1;
    let near = own.flat_map(|level| [level.saturating_sub(1), level]).chain([other]);
    std::collections::BTreeSet::from_iter(near).into_iter()
}

/// The tiles that can stand at a level.
fn at_level(tiles: &[Plain], level: u32) -> Result<Vec<usize>> {
    let own = tiles.iter().filter(|tile| tile.level == Some(level));
    let taken = HashSet::from_iter(own.map(|tile| tile.class));
    let mut standing = memory::collect(0..tiles.len())?;
    standing.retain(|&at| {
        let tile = &tiles[at];
        (level > 0 || tile.is_lowest)
            && tile.level.map_or(!taken.contains(&tile.class), |own| own == level)
    });
    Ok(standing)
}
