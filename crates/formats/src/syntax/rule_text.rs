//! Rules that a file gives outside its header: on a line of their own, or in passing.

use lazy_regex::regex_find;
use life_domain::Rule;
use life_domain::rule::RuleSpec;

use super::fields::has_digit;

/// The rule on a line that says nothing else, such as `B36/S23` or `!Rule: HighLife`. It may be one
/// that cannot run.
pub fn statement(line: &str) -> Option<&str> {
    let is_padding = |c: char| c.is_whitespace() || ",;\"'".contains(c);
    let text = line.trim_start_matches(|c| is_padding(c) || "!#/".contains(c));
    let text = text.trim_end_matches(is_padding);
    let label = regex_find!("(?i)^(rulestring|rules?|r)", text).unwrap_or_default();
    let value = text[label.len()..].trim_start_matches(|c| is_padding(c) || ":=".contains(c));
    let gap = &text[label.len()..text.len() - value.len()];
    if label.is_empty() || gap.is_empty() {
        return Some(text).filter(|text| is_lettered(text) && parsed(text).is_some());
    }
    let is_assigned = label.eq_ignore_ascii_case("rule") && gap.contains([':', '=']);
    let words = value.split_whitespace().take(3).count();
    let is_notation = words == 1 && value.contains('/') && has_digit(value);
    let is_name = is_assigned && words < 3 && value.starts_with(char::is_uppercase);
    let runs = || value.starts_with(char::is_alphabetic) && parsed(value).is_some();
    (is_notation || is_name && !value.contains('(') || runs()).then_some(value)
}

/// The first rule other than Life that some text names.
pub fn mention(text: &str) -> Option<&str> {
    if let Some(rule) = statement(text) {
        return Some(rule).filter(|rule| parsed(rule) != Some(Rule::life()));
    }
    // Most names of rules are also plain words, or names of patterns.
    let is_telling = |word: &&str| is_lettered(word) || word.to_ascii_lowercase().ends_with("life");
    let words = text.split(|c: char| !c.is_alphanumeric() && !"/-".contains(c));
    words.filter(is_telling).find(|it| parsed(it).is_some_and(|it| it != Rule::life()))
}

/// Whether one word is a rule that runs, or is written like a rule that does not.
pub fn is_spelled_rule(text: &str) -> bool {
    let rule = text.split(':').next().unwrap_or(text);
    let is_name = rule.starts_with(char::is_uppercase) || is_lettered(rule);
    let is_notation = rule.contains('/') && has_digit(rule) && !rule.contains('=');
    !rule.contains(' ') && (is_notation || is_name && parsed(rule).is_some())
}

/// Whether text looks like `B36/S23`, `S23/B36` or `b36s23`, unlike a date or a fraction.
fn is_lettered(text: &str) -> bool {
    text.starts_with(['B', 'b', 'S', 's'])
        && has_digit(text)
        && (text.contains('/') || text.contains(['B', 'b']) && text.contains(['S', 's']))
}

fn parsed(text: &str) -> Option<Rule> {
    text.parse::<RuleSpec>().ok().map(|spec| spec.rule)
}
