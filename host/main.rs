fn main() -> std::process::ExitCode {
    hotcart::cli::main()
}
