#[path = "../../../exercises/09_words/tests/api/mod.rs"]
mod api;

kit::tests! {
    double  Small  negative_numbers_are_doubled
    shout   Small  shouting_keeps_the_spaces
}

fn negative_numbers_are_doubled() {
    for x in [-1, -7, -1000] {
        assert_eq!(api::double(x), x + x);
    }
}

fn shouting_keeps_the_spaces() {
    assert_eq!(api::shout(" go on "), " GO ON ");
}
