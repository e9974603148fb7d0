//! Cargo does not otherwise notice a room file that is added or removed.

fn main() {
    println!("cargo::rerun-if-changed=../../assets/rooms");
}
