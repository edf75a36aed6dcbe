fn main() {
    // The built-in problem is embedded through this link, which also carries it into a package.
    println!("cargo::rerun-if-changed=cases/unjumpers");
}
