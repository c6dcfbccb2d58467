/** The format of a recording. docs/recording-format.md describes it. */

/** "IRsc" */
export const APPLICATION_ID = 0x49527363

/** Entry N takes a recording from format N to N + 1. A released entry never changes. */
export const MIGRATIONS: readonly string[] = [
  `
CREATE TABLE modules (
  id INTEGER PRIMARY KEY, name TEXT NOT NULL, damaged INTEGER NOT NULL, first_function TEXT, notices TEXT NOT NULL
) STRICT;
CREATE TABLE sources (
  module INTEGER NOT NULL, position INTEGER NOT NULL, length INTEGER NOT NULL, data BLOB NOT NULL,
  PRIMARY KEY (module, position)
) STRICT;
CREATE TABLE problems (
  id INTEGER PRIMARY KEY, module INTEGER NOT NULL, severity TEXT NOT NULL, message TEXT NOT NULL,
  line INTEGER NOT NULL, column INTEGER NOT NULL, function TEXT
) STRICT;
CREATE TABLE runs (id INTEGER PRIMARY KEY, module INTEGER NOT NULL, tool TEXT NOT NULL, command TEXT) STRICT;
CREATE TABLE stages (
  run INTEGER NOT NULL, position INTEGER NOT NULL, pass TEXT NOT NULL, override_optnone INTEGER NOT NULL,
  last_step INTEGER, PRIMARY KEY (run, position)
) STRICT;
CREATE TABLE rules (pass TEXT NOT NULL, name TEXT NOT NULL, summary TEXT NOT NULL, PRIMARY KEY (pass, name)) STRICT;
CREATE TABLE steps (
  id INTEGER PRIMARY KEY, run INTEGER NOT NULL, stage INTEGER, number INTEGER, pass TEXT NOT NULL,
  scope INTEGER NOT NULL, unit INTEGER, label TEXT, changed INTEGER, whole INTEGER NOT NULL,
  changed_module INTEGER NOT NULL, skipped TEXT, failure TEXT
) STRICT;
CREATE INDEX steps_by_unit ON steps (unit);
CREATE INDEX whole_steps ON steps (id) WHERE whole;
CREATE TABLE members (part INTEGER NOT NULL, step INTEGER NOT NULL, PRIMARY KEY (part, step)) STRICT, WITHOUT ROWID;
CREATE INDEX members_by_step ON members (step);
CREATE INDEX steps_that_changed_module ON steps (id) WHERE changed_module;
CREATE TABLE parts (
  id INTEGER PRIMARY KEY, module INTEGER NOT NULL, section INTEGER NOT NULL, name TEXT NOT NULL,
  position REAL NOT NULL, defined INTEGER NOT NULL, known_until INTEGER
) STRICT;
CREATE TABLE versions (
  id INTEGER PRIMARY KEY, hash BLOB NOT NULL UNIQUE, base INTEGER, depth INTEGER NOT NULL, length INTEGER NOT NULL,
  data BLOB NOT NULL
) STRICT;
CREATE TABLE states (
  part INTEGER NOT NULL, step INTEGER NOT NULL, version INTEGER, size INTEGER, form INTEGER NOT NULL, changed INTEGER,
  ids BLOB, addresses BLOB, PRIMARY KEY (part, step)
) STRICT;
CREATE INDEX states_by_step ON states (step);
CREATE INDEX states_outside_bodies ON states (step) WHERE size IS NULL;
CREATE TABLE rewrites (
  step INTEGER NOT NULL, part INTEGER NOT NULL, count INTEGER NOT NULL, rules TEXT NOT NULL, length INTEGER NOT NULL,
  data BLOB NOT NULL, PRIMARY KEY (step, part)
) STRICT;
CREATE TABLE remarks (
  id INTEGER PRIMARY KEY, step INTEGER NOT NULL, part INTEGER, kind TEXT, origin TEXT NOT NULL,
  message TEXT NOT NULL, file TEXT, line INTEGER NOT NULL, column INTEGER NOT NULL
) STRICT;
CREATE INDEX remarks_by_step ON remarks (step);
CREATE INDEX remarks_by_part ON remarks (part);
CREATE TABLE notes (
  id INTEGER PRIMARY KEY, step INTEGER NOT NULL, function TEXT, rewrite INTEGER, local INTEGER, label TEXT NOT NULL,
  text TEXT NOT NULL
) STRICT;
`,
  `
CREATE TABLE verdicts (
  step INTEGER NOT NULL, function TEXT NOT NULL, verdict TEXT NOT NULL, details TEXT NOT NULL,
  PRIMARY KEY (step, function)
) STRICT;
CREATE TABLE seal (checksum INTEGER NOT NULL, inode TEXT NOT NULL) STRICT;
`,
]

export const FORMAT_VERSION = MIGRATIONS.length

/** The first module and run, which are the only ones that the built-in passes make. */
export const FIRST = 1
