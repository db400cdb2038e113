// Every search has a budget of steps, and gives up without a verdict when that is spent.

export const BUDGET = 10_000_000;
const SPENT = new Error('The budget of steps ran out.');

/**
 * @template T
 * @param {() => T} work
 */
export function unlessSpent(work) {
  try {
    return work();
  } catch (error) {
    if (error !== SPENT) throw error;
    return null;
  }
}

/**
 * @param {{ left: number }} budget
 * @param {number} steps
 */
export function spend(budget, steps) {
  budget.left -= steps;
  if (budget.left < 0) throw SPENT;
}
