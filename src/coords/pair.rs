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

            /// No cell: a result that does not fit in an `i32`, or that was worked out from this.
            pub const NONE: Self = Self::new(super::NO_CELL.x, super::NO_CELL.y);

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
                super::checked([self, other], |[a, b]| a + b).into()
            }
        }

        impl std::ops::Sub for $name {
            type Output = Self;

            #[inline]
            fn sub(self, other: Self) -> Self {
                super::checked([self, other], |[a, b]| a - b).into()
            }
        }

        impl std::ops::Mul<i32> for $name {
            type Output = Self;

            #[inline]
            fn mul(self, times: i32) -> Self {
                super::checked([self], |[cell]| cell * i64::from(times)).into()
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

        /// For [`Grid::cell_with`](crate::Grid::cell_with). `NONE` lies past the end of every grid.
        impl From<$name> for glam::I64Vec2 {
            #[inline]
            fn from(cell: $name) -> Self {
                if cell == $name::NONE { Self::MIN } else { super::width::wide(cell) }
            }
        }

        /// From [`Grid::coordinates`](crate::Grid::coordinates).
        impl TryFrom<glam::I64Vec2> for $name {
            type Error = crate::Error;

            #[inline]
            fn try_from(cell: glam::I64Vec2) -> crate::Result<Self> {
                Some(super::width::narrow(cell).into()).filter(|&it| it != Self::NONE).ok_or_else(|| {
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
