/* outer /* inner */ still */
const RAW: &str = r#"a "quoted" \"#;
struct Parser<'a> {
    text: &'a str,
}
impl<'a> Parser<'a> {
    fn next(&mut self, skip: usize) -> char {
        let quote = '"';
        'outer: loop { break 'outer; }
        println!("two
lines {}", b'\'');
        '\u{e9}'
    }
}
