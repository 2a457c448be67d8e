//! Can the target be made, and how?

fn main() -> Result<(), make24::Error> {
    println!("1 1 1 1 makes 24: {}", make24::solvable([1, 1, 1, 1], 24)?);

    if let Some(solution) = make24::solve([3, 3, 8, 8], 24)? {
        println!("{solution} = 24");
        solution.steps().iter().for_each(|step| println!("  {step}"));
    }
    Ok(())
}
