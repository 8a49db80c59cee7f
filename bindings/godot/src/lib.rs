//! The Godot addon. It converts, calls the library and converts back, and holds no grid logic.
//!
//! Doc comments on classes and their members are the editor's help, so they speak of GDScript.

// Each module imports only from those above it.
#[macro_use]
mod base;

mod settings;

mod world;

mod layer;

mod generator;

mod path;

mod placement;

mod solve;

mod streamer;

mod scene;

#[expect(unsafe_code, reason = "Godot's entry point")]
mod entry {
    use godot::init::{ExtensionLibrary, InitStage, gdextension};

    struct Addon;

    // SAFETY: no thread of ours outlives the library, and none calls the engine.
    #[gdextension(entry_symbol = quadrille_init)]
    unsafe impl ExtensionLibrary for Addon {
        fn on_stage_deinit(stage: InitStage) {
            if stage == InitStage::Scene {
                // Joins the workers. It fails only inside one of them.
                let _ = quadrille::threads::set(1);
            }
        }
    }
}
