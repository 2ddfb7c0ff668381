//! Fuzzes the reading of Rust source.

use grader_core::mentions::Mentions;
use kit::rust::Code;

#[test]
fn no_text_makes_it_fail_or_hides_a_later_line() {
    let pieces = "fn |f|mod |r#|r|b|c|\"|'|\\|#|/*|*/|//|(|)|{|}|;|!|todo|include|é|\n|\0|0x|1e";
    let pieces: Vec<_> = pieces.split('|').collect();
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..20_000 {
        let text: String = (0..12).map(|_| *random.choice(&pieces).unwrap()).collect();
        let text = text + "\n\n\npub fn last() {}\n";
        let code = Code::new(&text);
        Mentions::of(&code);
        code.functions().for_each(|f| drop((f.signature(), f.is_todo(), f.line())));
        assert!(code.function("last").is_some(), "{text:?}");
    }
}
