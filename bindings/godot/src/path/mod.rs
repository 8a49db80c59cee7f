//! Finite maps, and the fields that steer many units over them.

mod class;
mod crowd;
mod edits;
mod flow;
mod queries;
