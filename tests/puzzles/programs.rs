//! The bundled programs. The puzzles' solutions are also tested through `compare`.

#[track_caller]
fn assert_prints(script: &str, input: &str, output: &str) {
    assert_eq!(retina::Program::compile(script).unwrap().run(input).unwrap(), output);
}

#[test]
fn a_glider_moves_one_cell_in_four_generations() {
    let life = include_str!("../../programs/showpieces/life.ret");
    assert_prints(life, "4\n.#...\n..#..\n###..\n.....\n", ".....\n..#..\n...#.\n.###.");
    assert_prints(life, "0\n##\n#.", "##\n#.");
}

#[test]
fn roman_numerals() {
    let roman = include_str!("../../programs/showpieces/roman.ret");
    assert_prints(roman, "4 9 14 444 1994 3999", "IV IX XIV CDXLIV MCMXCIV MMMCMXCIX");
}

#[test]
fn factorials() {
    let factorial = include_str!("../../programs/showpieces/factorial.ret");
    for number in [0, 1, 5, 30] {
        assert_prints(factorial, &format!("{number}\n"), &(1..=number).product::<u128>().to_string());
    }
}

#[test]
fn the_calculator_knows_precedence() {
    let calculator = include_str!("../../programs/showpieces/calculator.ret");
    assert_prints(calculator, "1 + 2 * 3\n(1+2)*(3+4*(5+6))+7\n2*(3)*4+((5))", "7\n148\n29");
    assert_prints(calculator, "99999999999*99999999999+1", "9999999999800000000002");
}

#[test]
fn rule_2_copes_with_long_passwords_and_huge_positions() {
    let rule2 = include_str!("../../programs/passwords-2-robust.ret");
    let long = "a😀".repeat(25_000);
    for (policy, count) in [("49999-50000 a", "1"), ("2-50000 😀", "0"), ("50000-999999999999999999 😀", "1")] {
        assert_prints(rule2, &format!("{policy}: {long}"), count);
    }
    assert_prints(rule2, "1-3 _: _ 1:\n2-9 1: 11 _ 2:\n1-2 !: !!", "2");
}
