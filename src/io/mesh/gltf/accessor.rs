//! The items of an accessor, whether they are packed, interleaved or sparse.

use bytemuck::pod_read_unaligned;
use glam::Vec4;
use gltf::json::accessor::{ComponentType, Type, sparse::Sparse};
use gltf::json::validation::Checked::Valid;
use gltf::json::{self, Index};

use super::document::{Document, damaged, item, part};
use crate::Result;

/// Items are read one by one, since many primitives may each use a little of one long accessor.
pub(super) struct Accessor<'a> {
    pub count: usize,
    /// Without them, the items are zeros.
    items: Option<Items<'a>>,
    /// The rising indices of items that are replaced, and what replaces them.
    sparse: Option<[Items<'a>; 2]>,
    normalized: bool,
}

/// Numbers that are known to lie within their bytes.
#[derive(Clone, Copy)]
struct Items<'a> {
    bytes: &'a [u8],
    count: usize,
    stride: usize,
    component: ComponentType,
    width: usize,
}

impl<'a> Items<'a> {
    fn new(
        (bytes, stride): (&'a [u8], Option<usize>),
        offset: u64,
        count: u64,
        (component, width): (ComponentType, usize),
    ) -> Option<Self> {
        let size = component.size() * width;
        let stride = Some(stride.filter(|&it| it > 0).unwrap_or(size)).filter(|&it| it >= size)?;
        let length = match count.checked_sub(1) {
            Some(last) => last.checked_mul(stride as u64)?.checked_add(size as u64)?,
            None => 0,
        };
        let bytes = part(bytes, offset, length)?;
        Some(Self { bytes, count: count as usize, stride, component, width })
    }

    /// Every type of component is exact in `f64`.
    #[inline]
    fn number(&self, item: usize, component: usize) -> f64 {
        let bytes = &self.bytes[item * self.stride + component * self.component.size()..];
        match self.component {
            ComponentType::I8 => (bytes[0] as i8).into(),
            ComponentType::U8 => bytes[0].into(),
            ComponentType::I16 => pod_read_unaligned::<i16>(&bytes[..2]).into(),
            ComponentType::U16 => pod_read_unaligned::<u16>(&bytes[..2]).into(),
            ComponentType::U32 => pod_read_unaligned::<u32>(&bytes[..4]).into(),
            ComponentType::F32 => pod_read_unaligned::<f32>(&bytes[..4]).into(),
        }
    }

    /// Where `value` is among items that rise.
    fn find(&self, value: f64) -> Option<usize> {
        let (mut low, mut high) = (0, self.count);
        while low < high {
            let middle = low.midpoint(high);
            if self.number(middle, 0) < value { low = middle + 1 } else { high = middle }
        }
        (low < self.count && self.number(low, 0) == value).then_some(low)
    }
}

impl<'a> Accessor<'a> {
    /// The accessor at `index`, which is used for `purpose` and so must have one of these types.
    pub fn new(
        document: &'a Document,
        index: Index<json::Accessor>,
        purpose: &str,
        types: &[Type],
    ) -> Result<Self> {
        let accessor = item(&document.root.accessors, index, "accessor")?;
        let fault =
            |problem: &str| damaged(format_args!("accessor {index}, of {purpose}, {problem}"));
        let layout = match (accessor.component_type, accessor.type_) {
            (Valid(component), Valid(kind)) if types.contains(&kind) => {
                (component.0, kind.multiplicity())
            }
            _ => return Err(fault("has the wrong type")),
        };
        let (count, offset) = (accessor.count.0, accessor.byte_offset.map_or(0, |offset| offset.0));
        let misfit = || fault("does not fit in its buffer view");
        let items = match accessor.buffer_view {
            Some(view) => {
                Some(Items::new(document.view(view)?, offset, count, layout).ok_or_else(misfit)?)
            }
            // Zeros cost the file nothing, so a few bytes could ask for any amount of memory.
            None if count > u16::MAX.into() && count > document.buffer_bytes() as u64 => {
                return Err(fault("has more items than the file has bytes"));
            }
            None => None,
        };
        let replacements = |Sparse { count, indices, values, .. }: &Sparse| {
            let Valid(component) = indices.component_type else { return Err(misfit()) };
            let packed = |view| document.view(view).map(|(bytes, _)| (bytes, None));
            let (at, by) = (packed(indices.buffer_view)?, packed(values.buffer_view)?);
            let at = Items::new(at, indices.byte_offset.0, count.0, (component.0, 1));
            let by = Items::new(by, values.byte_offset.0, count.0, layout);
            at.zip(by).map(<[Items; 2]>::from).ok_or_else(misfit)
        };
        let sparse = accessor.sparse.as_ref().map(replacements).transpose()?;
        if let Some([at, _]) = sparse {
            let all = (0..at.count).map(|item| at.number(item, 0)).chain([count as f64]);
            if !document.sorted[index.value()].get_or_init(|| all.is_sorted_by(|a, b| a < b)) {
                return Err(fault("has sparse indices that do not rise, or are out of range"));
            }
        }
        Ok(Self { count: count as usize, items, sparse, normalized: accessor.normalized })
    }

    /// Where an item's numbers are, unless they are zeros.
    #[inline]
    fn place(&self, item: usize) -> Option<(&Items<'a>, usize)> {
        let replaced = self.sparse.as_ref().and_then(|[at, by]| Some((by, at.find(item as f64)?)));
        replaced.or(self.items.as_ref().map(|items| (items, item)))
    }

    /// An item as an index. One that is no whole number from 0 up is out of every range.
    #[inline]
    pub fn index(&self, item: usize) -> u32 {
        let number = self.place(item).map_or(0.0, |(items, at)| items.number(at, 0));
        if f64::from(number as u32) == number { number as u32 } else { u32::MAX }
    }

    /// An item as a vector, with 1 for a fourth number that it lacks.
    #[inline]
    pub fn vector(&self, item: usize) -> Vec4 {
        let mut vector = Vec4::W;
        let Some((items, at)) = self.place(item) else { return vector };
        let most = match items.component {
            ComponentType::I8 if self.normalized => 127.0,
            ComponentType::U8 if self.normalized => 255.0,
            ComponentType::I16 if self.normalized => 32767.0,
            ComponentType::U16 if self.normalized => 65535.0,
            _ => 1.0,
        };
        for component in 0..items.width {
            let number = items.number(at, component) as f32;
            vector[component] = if most > 1.0 { (number / most).max(-1.0) } else { number };
        }
        vector
    }
}
