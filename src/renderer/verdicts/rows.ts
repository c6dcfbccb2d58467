import type { VerdictMark } from '../../shared/api/verdicts'
import { VERDICTS, type Verdict } from '../../shared/model/check'
import type { SpanRow } from '../../shared/model/step-tree'

/** The worst of a group's verdicts. Short of `refuted`, it takes one for each step that may have changed something. */
export function verdictOfSpan(marks: readonly VerdictMark[], span: SpanRow): Verdict | undefined {
  const own = marks.filter(({ step }) => step >= span.first && step <= span.last)
  const worst = VERDICTS.find((each) => own.some(({ verdict }) => verdict === each))
  return worst === 'refuted' || own.length >= span.changedCount + span.unknownCount ? worst : undefined
}
