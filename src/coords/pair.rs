//! What every kind of coordinates has as a pair of numbers: arithmetic and conversions.

macro_rules! pair {
    ($(#[$doc:meta])* $name:ident { $(#[$x_doc:meta])* $x:ident, $(#[$y_doc:meta])* $y:ident }) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(bytemuck::Pod, bytemuck::Zeroable, serde::Serialize, serde::Deserialize)]
        #[repr(C)]
        pub struct $name {
            $(#[$x_doc])*
            pub $x: i32,
            $(#[$y_doc])*
            pub $y: i32,
        }

        impl $name {
            /// The cell (0, 0).
            pub const ZERO: Self = Self::new(0, 0);

            /// The cell with these coordinates.
            #[inline]
            pub const fn new($x: i32, $y: i32) -> Self {
                Self { $x, $y }
            }
        }

        impl std::ops::Add for $name {
            type Output = Self;

            #[inline]
            fn add(self, other: Self) -> Self {
                Self::new(self.$x.wrapping_add(other.$x), self.$y.wrapping_add(other.$y))
            }
        }

        impl std::ops::Sub for $name {
            type Output = Self;

            #[inline]
            fn sub(self, other: Self) -> Self {
                Self::new(self.$x.wrapping_sub(other.$x), self.$y.wrapping_sub(other.$y))
            }
        }

        impl std::ops::Mul<i32> for $name {
            type Output = Self;

            #[inline]
            fn mul(self, times: i32) -> Self {
                Self::new(self.$x.wrapping_mul(times), self.$y.wrapping_mul(times))
            }
        }

        impl std::ops::Neg for $name {
            type Output = Self;

            #[inline]
            fn neg(self) -> Self {
                Self::ZERO - self
            }
        }

        impl std::ops::AddAssign for $name {
            #[inline]
            fn add_assign(&mut self, other: Self) {
                *self = *self + other;
            }
        }

        impl std::ops::SubAssign for $name {
            #[inline]
            fn sub_assign(&mut self, other: Self) {
                *self = *self - other;
            }
        }

        impl From<[i32; 2]> for $name {
            #[inline]
            fn from([x, y]: [i32; 2]) -> Self {
                Self::new(x, y)
            }
        }

        impl From<glam::IVec2> for $name {
            #[inline]
            fn from(cell: glam::IVec2) -> Self {
                Self::new(cell.x, cell.y)
            }
        }

        impl From<$name> for glam::IVec2 {
            #[inline]
            fn from(cell: $name) -> Self {
                Self::new(cell.$x, cell.$y)
            }
        }

        /// For [`Grid::cell_with`](crate::Grid::cell_with).
        impl From<$name> for glam::I64Vec2 {
            #[inline]
            fn from(cell: $name) -> Self {
                Self::new(cell.$x.into(), cell.$y.into())
            }
        }

        /// From [`Grid::coordinates`](crate::Grid::coordinates).
        impl TryFrom<glam::I64Vec2> for $name {
            type Error = crate::Error;

            #[inline]
            fn try_from(cell: glam::I64Vec2) -> crate::Result<Self> {
                glam::IVec2::try_from(cell).map(Self::from).map_err(|_| {
                    invalid!("the coordinates {cell} pass 32 bits; count them from a cell nearby")
                })
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                write!(f, "{},{}", self.$x, self.$y)
            }
        }
    };
}
