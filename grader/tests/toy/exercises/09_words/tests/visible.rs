mod api;

kit::tests! {
    double  Small  twice_two_is_four
    shout   Small  a_word_is_shouted
}

fn twice_two_is_four() {
    assert_eq!(api::double(2), 4);
}

fn a_word_is_shouted() {
    assert_eq!(api::shout("go"), "GO");
}
