/// Twice `x`, for `x` in `-1000..=1000`. `double(2)` is 4.
pub fn double(x: i32) -> i32 {
    todo!("double {x}")
}

/// `text` in capitals. `shout("go")` is `"GO"`.
pub fn shout(text: &str) -> String {
    todo!("shout {text}")
}
