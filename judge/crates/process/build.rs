use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");

    let target = |part| env::var(format!("CARGO_CFG_TARGET_{part}")).unwrap_or_default();
    let (system, processor) = (target("OS"), target("ARCH"));
    if system != "linux" || !["x86_64", "aarch64"].contains(&processor.as_str()) {
        println!(
            "cargo::error=judge needs Linux on x86-64 or ARM64, not {system} on {processor}. \
             On Windows use WSL2; on macOS use a Linux container or virtual machine."
        );
    }
}
