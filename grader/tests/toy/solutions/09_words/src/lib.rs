pub fn double(x: i32) -> i32 {
    2 * x
}

pub fn shout(text: &str) -> String {
    text.to_uppercase()
}
