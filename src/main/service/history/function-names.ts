import type { Reader } from '../../store/reader'

/** The names by which a recording's functions are asked for. It keeps up with a recording that grows. */
export class FunctionNames {
  private parts = new Map<string, number>()
  private names = new Map<number, string>()
  private modules = new Map<number, number>()
  private revision = -1
  private lastPart = -1

  constructor(private readonly read: Reader) {}

  /** The part of each function that has a body, in order. A later module's namesake has `#` and that module's id. */
  get all(): ReadonlyMap<string, number> {
    this.refresh()
    return this.parts
  }

  nameOf(part: number): string {
    if (!this.names.has(part)) this.refresh()
    return this.names.get(part) ?? ''
  }

  firstOf(module: number): string | null {
    for (const [name, part] of this.all) if (this.modules.get(part) === module) return name
    return null
  }

  /** The name by which to ask for the function that IR calls `name` in a module. */
  within(module: number, name: string): string | undefined {
    const { all, modules } = this
    return [`${name}#${module}`, name].find((each) => modules.get(all.get(each) ?? 0) === module)
  }

  private refresh(): void {
    if (this.revision === this.read.revision()) return
    this.revision = this.read.revision()
    const lastPart = this.read.lastPart()
    if (lastPart === this.lastPart) return
    this.lastPart = lastPart
    this.parts = new Map()
    this.names = new Map()
    this.modules = new Map()
    for (const { id, module, name } of this.read.definitions()) {
      const unique = this.parts.has(name) ? `${name}#${module}` : name
      this.parts.set(unique, id)
      this.names.set(id, unique)
      this.modules.set(id, module)
    }
  }
}
