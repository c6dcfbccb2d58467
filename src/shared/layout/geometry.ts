export interface Point {
  x: number
  y: number
}

export interface Size {
  width: number
  height: number
}

/** An edge between two nodes, which are given by their indices. */
export interface Link {
  from: number
  to: number
}

export interface Route {
  /** From the border of `from` to the border of `to`. A link from a node to itself has none. */
  points: Point[]
  /** Whether it closes a cycle, and so does not run down. */
  back: boolean
}

/** Lies between (0, 0) and its size, with y growing downwards. The arrays are in the order of the input. */
export interface Layout extends Size {
  centres: Point[]
  routes: Route[]
}

/** The least room between two nodes side by side, and between one layer and the next. */
export const NODE_GAP = 20
export const LAYER_GAP = 44
