/** What one lane holds: an integer, sign-extended from its width (so `i1 true` is −1); the bits of a float; or poison. */
export type Scalar = bigint | 'poison'

export type Evaluation = Scalar | 'undefined behaviour'

export const truth = (holds: boolean): bigint => (holds ? -1n : 0n)
