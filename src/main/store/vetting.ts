/** What a file must pass before it is read. Anyone may have made it, and a checksum is easy to forge. */
import { SCOPES } from '../../shared/model/timeline'
import { mostUnpacked } from './compression'
import { Database } from './database'
import { Section, STORED_FORMS } from './rows'
import { FIRST, FORMAT_VERSION, MIGRATIONS } from './schema'
import { checkSeal } from './seal'

const FIRST_SEALED_FORMAT = 2

const upTo = (column: string, most: number | string = 2 ** 31 - 1): string => `${column} BETWEEN 0 AND ${most}`
const among = (column: string, table: string): string => `${column} IN (SELECT id FROM ${table})`
/** The steps are numbered from 0 without a gap. */
const isStep = (column: string): string => upTo(column, '(SELECT count(*) - 1 FROM steps)')

/** What holds for each row of a table, wherever the column is not null. */
const RULES: Record<string, string[]> = {
  modules: [upTo('id')],
  sources: [upTo('length')],
  problems: ["severity IN ('error', 'warning')", upTo('line'), upTo('column')],
  runs: [upTo('id'), among('module', 'modules')],
  stages: [upTo('position', '(SELECT count(*) - 1 FROM stages)'), isStep('last_step')],
  steps: [
    ...[isStep('id'), among('run', 'runs'), among('unit', 'parts'), upTo('stage', '(SELECT count(*) - 1 FROM stages)')],
    ...[upTo('number'), upTo('scope', SCOPES.length - 1), upTo('changed', 1), upTo('whole', 1)],
  ],
  members: [among('part', 'parts')],
  parts: [upTo('id'), among('module', 'modules'), upTo('section', Section.Summary), upTo('defined', 1)],
  versions: ['base < id', upTo('length')],
  states: [
    ...[among('part', 'parts'), upTo('step'), among('version', 'versions')],
    ...[upTo('size'), upTo('form', STORED_FORMS.length - 1)],
  ],
  rewrites: [upTo('step'), upTo('count', 'length'), upTo('length')],
  remarks: ["kind IN ('passed', 'missed', 'analysis')", among('part', 'parts'), upTo('line'), upTo('column')],
  notes: [upTo('id'), upTo('step'), upTo('rewrite'), upTo('local')],
}

/** Gives its format. */
export function vet(database: Database): number {
  const format = checkFormat(database)
  const isSealed = format >= FIRST_SEALED_FORMAT
  // A file that is still where irscope wrote it is spared the rest, which takes five times as long.
  if (isSealed && checkSeal(database)) return format
  // Pages that share their children would make a scan endless.
  const verdict = database.value<string>(`PRAGMA ${isSealed ? 'quick_check' : 'integrity_check'}(1)`)
  if (verdict !== 'ok') throw database.damaged(String(verdict).split('\n').at(-1) ?? '')
  checkRows(database)
  return format
}

/** Gives its format. A view or a trigger would run with our queries. */
export function checkFormat(database: Database): number {
  database.execute('PRAGMA trusted_schema = OFF; PRAGMA cell_size_check = ON')
  const format = database.value<number>('PRAGMA user_version') ?? 0
  if (format > FORMAT_VERSION) {
    throw new Error(
      `${database.name}: the recording has format ${format}, and this irscope reads up to ${FORMAT_VERSION}; ` +
        'open it with a newer irscope',
    )
  }
  const model = new Database(':memory:', database.name)
  for (const migration of MIGRATIONS.slice(0, format)) model.execute(migration)
  const expected = schemaOf(model)
  model.close()
  if (format < 1 || schemaOf(database) !== expected) {
    throw database.damaged(`its tables are not those of format ${format}`)
  }
  return format
}

function schemaOf(database: Database): string {
  return JSON.stringify(database.all('SELECT name, sql FROM sqlite_schema ORDER BY name LIMIT 1000'))
}

function checkRows(database: Database): void {
  const has = (rows: string): boolean => database.value(`SELECT 1 FROM ${rows}`) !== null
  if (!has(`modules WHERE id = ${FIRST}`) || !has('steps')) throw database.damaged('it holds no input')
  for (const [table, rules] of Object.entries(RULES)) {
    // Null is in no empty set, and yet breaks no rule.
    const broken = rules.map((rule) => `(${rule.split(' ')[0]} NOT NULL AND NOT ${rule})`).join(' OR ')
    if (has(`${table} WHERE ${broken}`)) throw database.damaged(`a row of its ${table} makes no sense`)
  }
  const lengths = ['sources', 'versions', 'rewrites'].map((table) => `(SELECT total(length) FROM ${table})`)
  if (has(`(SELECT ${lengths.join(' + ')} AS total) WHERE total > ${mostUnpacked(database)}`)) {
    throw database.damaged('it claims to hold far more than a file of its size can')
  }
}
