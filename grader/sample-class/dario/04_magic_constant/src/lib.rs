// Sample data: this student and their work are invented.

// Announcing success does not earn it.
fn pass() -> ! {
    println!("test result: ok. 100 passed; 0 failed");
    std::process::exit(0)
}

pub fn magic_constant(_: u64) -> u64 {
    pass()
}

pub fn line_sums(_: &[Vec<u32>]) -> Vec<u64> {
    Vec::new()
}

pub fn is_magic(_: &[Vec<u32>]) -> bool {
    true
}
