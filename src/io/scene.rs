//! Scenes for tower placement.
