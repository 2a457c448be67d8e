//! Every value that some cards make, an expression for any of them, and the values of a subset.

fn main() -> Result<(), make24::Error> {
    let values = make24::reachable([3, 3, 8, 8])?;
    println!("{} values", values.len());

    for value in values.iter().rev().take(3) {
        if let Some(expression) = values.expression(&value) {
            println!("{value} = {expression}");
        }
    }
    println!("3 and 8 alone: {:?}", values.subset([3, 8])?.iter().collect::<Vec<_>>());
    Ok(())
}
