//! The resources of the inspector.

/// Defines a resource whose setters raise its `revision` and emit `changed`.
macro_rules! settings {
    (
        $(#[$($about:tt)*])*
        pub struct $name:ident {
            $($(#[$($more:tt)*])* $field:ident, $setter:ident: [$($type:tt)+] = $usual:expr,)+
        }
        $($methods:tt)*
    ) => {
        $(#[$($about)*])*
        #[derive(GodotClass)]
        #[class(init, tool, base = Resource)]
        pub struct $name {
            $($(#[$($more)*])* #[var(set = $setter)] #[init(val = $usual)] $field: $($type)+,)+
            pub revision: u64,
            base: Base<Resource>,
        }

        #[godot_api]
        impl $name {
            $(
                #[func]
                fn $setter(&mut self, value: $($type)+) {
                    self.$field = value;
                    self.revision += 1;
                    // The kind decides which of the other properties show.
                    if stringify!($field) == "kind" {
                        self.base_mut().notify_property_list_changed();
                    }
                    self.base_mut().emit_changed();
                }
            )+

            $($methods)*
        }
    };
}

pub(crate) use settings;

mod grid;
mod noise;

pub use grid::QuadrilleGrid;
pub use noise::QuadrilleNoise;
