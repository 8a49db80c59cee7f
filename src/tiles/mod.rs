//! Blocks, and the tiles that draw them.
