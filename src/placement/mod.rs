//! May a tower stand here, and if not, why.
//!
//! ```
//! use quadrille::glam::dvec2;
//! use quadrille::placement::{Placement, Rules, Verdict};
//!
//! let mut field = Placement::new(Rules::new(40.0))?;
//! field.add_path(&[dvec2(0.0, 0.0), dvec2(300.0, 0.0)], 20.0)?;
//! let tower = field.add_tower(dvec2(100.0, 200.0))?;
//!
//! assert_eq!(field.check(dvec2(120.0, 220.0))?, Verdict::Tower(tower));
//! assert_eq!(field.check(dvec2(120.01, 220.0))?, Verdict::Legal);
//! assert_eq!(field.check(dvec2(50.0, 20.0))?, Verdict::Path { path: 0, segment: 0 });
//! # Ok::<(), quadrille::Error>(())
//! ```

mod field;
mod index;
mod outline;
mod query;
mod rules;
mod scratch;
mod segment;
mod site;
mod snap;
mod towers;

pub use field::Placement;
pub use query::{Candidate, Verdict};
pub use rules::{Rules, Spacing};
pub use segment::Segment;
pub use site::Site;
pub use towers::{Square, Tower};

pub(crate) use rules::check_distance;
use rules::{check_point, check_size};
