//! Reading a scene from JSON.

use std::fmt;
use std::marker::PhantomData;
use std::path::Path;

use glam::DVec2;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{self, Error as _, MapAccess, SeqAccess};
use serde::{Deserialize, Deserializer};

use crate::placement::{Placement, Rules, Spacing, Square, check_distance};
use crate::{Error, Result, memory};

const KEYS: [&str; 8] =
    ["tower_size", "towers", "path", "paths", "path_radius", "spacing", "whole_square", "bounds"];

/// Reads a scene. Towers and paths are numbered in the order of the file, `path` before `paths`.
///
/// | key | value |
/// | --- | --- |
/// | `tower_size` | the usual size; the only key that is required |
/// | `towers` | a list of `[x, y]` or `{"at": [x, y], "size": 60}` |
/// | `path` | a list of `[x, y]` |
/// | `paths` | a list of further paths, each such a list or `{"points": [...], "radius": 5}` |
/// | `path_radius` | the radius of each path that has none of its own |
/// | `spacing` | `"half"` or `"full"` |
/// | `whole_square` | `true` or `false` |
/// | `bounds` | `[[x0, y0], [x1, y1]]` |
///
/// ```
/// let placement = quadrille::io::read_scene(br#"{"tower_size": 40, "towers": [[100, 200]]}"#)?;
/// assert!(!placement.check([120.0, 220.0].into())?.is_legal());
/// # Ok::<(), quadrille::Error>(())
/// ```
pub fn read_scene(bytes: &[u8]) -> Result<Placement> {
    let (text, mut scene) = (crate::io::text(bytes), Scene::default());
    let mut json = serde_json::Deserializer::from_str(&text);
    let parsed = json.deserialize_map(&mut scene).and_then(|()| json.end());
    parsed.map_err(|error| explain(&error, scene.reading, &text))?;
    scene.build()
}

/// As [`read_scene`], from a file.
pub fn load_scene(path: impl AsRef<Path>) -> Result<Placement> {
    crate::io::file::parse_file(path.as_ref(), read_scene)
}

#[derive(Default)]
struct Scene {
    /// The key whose value is being read.
    reading: Option<&'static str>,
    tower_size: Option<f64>,
    towers: Option<List<ShortOrLong<Point, SizedTower>>>,
    path: Option<List<Point>>,
    paths: Option<List<ShortOrLong<List<Point>, WidePath>>>,
    path_radius: Option<f64>,
    spacing: Option<String>,
    whole_square: Option<bool>,
    bounds: Option<List<Point>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SizedTower {
    at: Point,
    size: Option<f64>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WidePath {
    points: List<Point>,
    radius: Option<f64>,
}

impl Scene {
    fn rules(&self) -> Result<Rules> {
        let tower_size = self.tower_size.ok_or_else(|| {
            invalid!("the scene has no tower_size; add one, such as \"tower_size\": 40")
        })?;
        let spacing = match self.spacing.as_deref().map(str::trim) {
            None => Spacing::default(),
            Some(word) if word.eq_ignore_ascii_case("half") => Spacing::Half,
            Some(word) if word.eq_ignore_ascii_case("full") => Spacing::Full,
            Some(word) => {
                return Err(invalid!("spacing is {word:?}; it must be \"half\" or \"full\""));
            }
        };
        let bounds = match self.bounds.as_ref().map(|corners| &corners.0[..]) {
            None => None,
            Some(&[least, greatest]) => Some([least.0, greatest.0]),
            Some(_) => return Err(invalid!("bounds needs two corners: [[x0, y0], [x1, y1]]")),
        };
        Ok(Rules { tower_size, spacing, whole_square: self.whole_square == Some(true), bounds })
    }

    fn build(self) -> Result<Placement> {
        let rules = self.rules()?;
        let mut placement = Placement::new(rules)?;
        self.path_radius.map_or(Ok(()), |radius| check_distance("path_radius", radius))?;
        let towers = self.towers.map_or(Vec::new(), |towers| towers.0);
        placement.add_towers(towers.iter().map(|tower| match *tower {
            ShortOrLong::Short(at) => Square { center: at.0, size: rules.tower_size },
            ShortOrLong::Long(SizedTower { at, size }) => {
                Square { center: at.0, size: size.unwrap_or(rules.tower_size) }
            }
        }))?;
        let further = self.paths.into_iter().flat_map(|paths| paths.0);
        for (index, path) in
            self.path.map(ShortOrLong::Short).into_iter().chain(further).enumerate()
        {
            let (List(points), radius) = match path {
                ShortOrLong::Short(points) => (points, self.path_radius),
                ShortOrLong::Long(WidePath { points, radius }) => {
                    (points, radius.or(self.path_radius))
                }
            };
            let radius = radius.or(points.is_empty().then_some(0.0)).ok_or_else(|| {
                invalid!(
                    "the scene has a path but no path_radius; add one, such as \"path_radius\": 20"
                )
            })?;
            check_distance(format_args!("the radius of path {index}"), radius)?;
            placement.add_path(bytemuck::cast_slice(&points), radius)?;
        }
        Ok(placement)
    }
}

impl<'de> de::Visitor<'de> for &mut Scene {
    type Value = ();

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("an object such as {\"tower_size\": 40, \"towers\": [[100, 200]]}")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        let mut seen = [false; KEYS.len()];
        while let Some(key) = map.next_key::<String>()? {
            let known = KEYS.iter().position(|&known| known == key).ok_or_else(|| {
                A::Error::custom(format_args!(
                    "unknown key {key:?}; the keys are {}",
                    KEYS.join(", ")
                ))
            })?;
            if std::mem::replace(&mut seen[known], true) {
                return Err(A::Error::custom(format_args!("the key {key:?} is given twice")));
            }
            self.reading = Some(KEYS[known]);
            match KEYS[known] {
                "tower_size" => self.tower_size = map.next_value()?,
                "towers" => self.towers = map.next_value()?,
                "path" => self.path = map.next_value()?,
                "paths" => self.paths = map.next_value()?,
                "path_radius" => self.path_radius = map.next_value()?,
                "spacing" => self.spacing = map.next_value()?,
                "whole_square" => self.whole_square = map.next_value()?,
                _ => self.bounds = map.next_value()?,
            }
            self.reading = None;
        }
        Ok(())
    }
}

/// Adds the key and the text at fault, since JSON's own message for `NaN` names neither.
fn explain(error: &serde_json::Error, key: Option<&str>, text: &str) -> Error {
    const SHOWN: usize = 24;
    if text.trim().is_empty() {
        return invalid!("the scene is empty; it needs at least {{\"tower_size\": 40}}");
    }
    let line = text.split('\n').nth(error.line().saturating_sub(1)).unwrap_or_default();
    let start = line.floor_char_boundary(error.column().saturating_sub(SHOWN));
    let near = line[start..line.floor_char_boundary(error.column() + SHOWN)].trim();
    let near = near.replace(char::is_control, " ");
    let place = key.map_or("the scene".into(), |key| format!("{key} in the scene"));
    let near = if near.is_empty() { near } else { format!(", near `{near}`") };
    let rule = match error.is_data() {
        true => "",
        false => "; a scene is strict JSON, with finite numbers, double quotes and no comments",
    };
    let error = error.to_string().replace("expected f64", "expected a number");
    invalid!("cannot read {place}: {error}{near}{rule}")
}

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
struct Point(DVec2);

impl<'de> Deserialize<'de> for Point {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        struct Visitor;
        impl<'de> de::Visitor<'de> for Visitor {
            type Value = Point;

            fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
                out.write_str("a point, [x, y]")
            }

            fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Point, A::Error> {
                match [items.next_element()?, items.next_element()?] {
                    [Some(x), Some(y)] if items.next_element::<f64>()?.is_none() => {
                        Ok(Point(DVec2::new(x, y)))
                    }
                    _ => Err(A::Error::custom("a point must be two numbers, [x, y]")),
                }
            }
        }
        from.deserialize_seq(Visitor)
    }
}

/// A `Vec` that reports running out of memory.
struct List<T>(Vec<T>);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for List<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        struct Visitor<T>(PhantomData<T>);
        impl<'de, T: Deserialize<'de>> de::Visitor<'de> for Visitor<T> {
            type Value = List<T>;

            fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
                out.write_str("a list")
            }

            fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<List<T>, A::Error> {
                let mut list = Vec::new();
                while let Some(item) = items.next_element()? {
                    memory::push(&mut list, item).map_err(A::Error::custom)?;
                }
                Ok(List(list))
            }
        }
        from.deserialize_seq(Visitor(PhantomData))
    }
}

/// A list or an object. An untagged enum would lose the reason that either was refused for.
enum ShortOrLong<S, L> {
    Short(S),
    Long(L),
}

impl<'de, S: Deserialize<'de>, L: Deserialize<'de>> Deserialize<'de> for ShortOrLong<S, L> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        struct Visitor<S, L>(PhantomData<(S, L)>);
        impl<'de, S: Deserialize<'de>, L: Deserialize<'de>> de::Visitor<'de> for Visitor<S, L> {
            type Value = ShortOrLong<S, L>;

            fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
                out.write_str("a list such as [x, y], or an object")
            }

            fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Self::Value, A::Error> {
                S::deserialize(SeqAccessDeserializer::new(items)).map(ShortOrLong::Short)
            }

            fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Self::Value, A::Error> {
                L::deserialize(MapAccessDeserializer::new(map)).map(ShortOrLong::Long)
            }
        }
        from.deserialize_any(Visitor(PhantomData))
    }
}
