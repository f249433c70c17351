fn main() -> std::process::ExitCode {
    wyrmind::cli::main()
}
