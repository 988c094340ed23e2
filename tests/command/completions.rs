use crate::harness::queens;

#[test]
fn each_shell_gets_the_options() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(queens(&format!("completions {shell}")).ok().contains("time-limit"), "{shell}");
    }
    assert_eq!(queens("completions cmd").status, 2);
}
