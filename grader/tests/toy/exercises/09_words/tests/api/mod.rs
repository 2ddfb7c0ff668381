kit::api! {
    crate words;
    fn double(x: i32) -> i32;
    fn shout(text: &str) -> String;
}
