//! Lets tests that need the public test data show as ignored where it is absent.

fn main() {
    println!("cargo::rustc-check-cfg=cfg(test_data)");
    println!("cargo::rerun-if-env-changed=QUADRILLE_TEST_DATA");
    if std::env::var_os("QUADRILLE_TEST_DATA").is_some() {
        println!("cargo::rustc-cfg=test_data");
    }
}
