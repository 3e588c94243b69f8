//! Well-known programs, driven with no waits between the keys.

use crate::run;

#[tokio::test]
async fn neovim_edits_and_saves() {
    run(r#"Run `nvim --clean poem.txt` in a terminal with a temporary home
        Type "i春の海 waves"
        Press Escape
        Type "0x"
        Verify the cursor is at row 1, column 1
        Type "ZZ"
        Verify the command succeeds
        Verify the file "poem.txt" is "の海 waves""#)
    .await
    .assert_passed();
}

#[tokio::test]
async fn neovim_takes_a_click() {
    run(r#"Run `echo 'one two three' > list; nvim --clean -c 'set mouse=a' list` in a terminal with a temporary home
        Click "two"
        Type "diwZZ"
        Verify the command succeeds
        Verify the file "list" does not contain "two"
        Verify the file "list" contains "three""#)
    .await
    .assert_passed();
}

#[tokio::test]
async fn less_pages_with_the_arrow_keys() {
    run(r#"Run `seq -f 'verse %g' 99 | less` in a 40x10 terminal
        Wait for "verse 9"
        Press Down
        Wait for "verse 10"
        Verify the screen does not show "verse 1""#)
    .await
    .assert_passed();
}

#[tokio::test]
async fn a_password_prompt_gets_what_is_typed_without_an_echo() {
    run(r#"Run `python3 -c 'import getpass; print("length", len(getpass.getpass()))'` in a terminal
        Type "marmalade" and press Enter
        Verify the screen shows "length 9"
        Verify the screen does not show "marmalade""#)
    .await
    .assert_passed();
}

#[tokio::test]
async fn nano_takes_a_paste_and_control_keys() {
    run(r#"Run `nano --ignorercfiles list.txt` in a terminal with a temporary home
        Paste "oats and honey"
        Press Ctrl+S
        Press Ctrl+X
        Verify the command succeeds
        Verify the file "list.txt" contains "oats and honey""#)
    .await
    .assert_passed();
}

#[tokio::test]
async fn fzf_draws_below_the_cursor_that_it_asks_for() {
    run(r#"Run `echo "took $(printf 'elm\noak\nyew\n' | fzf --height 6)"` in a terminal
        Wait for "3/3"
        Press Up twice
        Press Enter
        Verify the screen shows "took yew""#)
    .await
    .assert_passed();
}

#[tokio::test]
async fn btop_hides_a_box_and_quits() {
    run(r#"Run `btop` in a terminal with a temporary home
        Wait for "Avail"
        Type "2"
        Wait for "Avail" to disappear
        Type "q"
        Verify the command succeeds"#)
    .await
    .assert_passed();
}
