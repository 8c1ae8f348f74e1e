//! The `console` examples in the documentation.

#[test]
fn the_examples_print_what_the_docs_show() {
    trycmd::TestCases::new()
        .register_bin("life", std::path::Path::new(crate::support::LIFE))
        .case("README*.md")
        .case("docs/*.md");
}
