import { TOKEN_SIZE } from '../../shared/model/code'
import { match, type Clues } from './match'
import { isLlvmIr, type Ids, type Version } from './version'

/** `after`, whose locals were counted from 1, with the ids that its matches have in `before`. It takes the code over. */
export function inheritIds(before: Version & Clues, after: Version & Clues): Version {
  const { argumentCount } = after.ids
  const pairing = isLlvmIr(before) && isLlvmIr(after) ? match(before, after) : null
  let limit = Math.max(before.ids.limit, argumentCount + 1)
  const order = after.ids.order.map((item) => {
    const id = pairing?.before.ids[pairing.olds[item]] ?? 0
    return id > argumentCount ? id : limit++
  })
  return withIds(after, { limit, argumentCount, order })
}

/** A version whose locals were counted from 1, with other ids for its blocks and instructions. */
function withIds({ code }: Version, ids: Ids): Version {
  const { order, argumentCount } = ids
  const renumber = (id: number): number => (id > argumentCount ? order[id - argumentCount - 1] : id)
  for (let at = 3; at < code.tokens.length; at += TOKEN_SIZE) code.tokens[at] = renumber(code.tokens[at])
  return { code: { ...code, lineIds: code.lineIds.map(renumber) }, ids }
}
