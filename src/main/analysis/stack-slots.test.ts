import { describe, expect, it } from 'vitest'
import { parse } from '../../testing/ir'
import { Analyses } from './analyses'
import { liveRanges } from './live-ranges'
import { slotPointers, stackFrame } from './stack-slots'

const module = parse(`
declare void @llvm.lifetime.start.p0(ptr)
declare void @llvm.lifetime.end.p0(ptr)
declare void @keep(ptr)
define void @f(i1 %c, i32 %n) {
entry:
  %marked = alloca i8                               ; 0
  %looped = alloca [4 x i32], align 16              ; 1
  %escaped = alloca i16, i32 3                      ; 2
  %dynamic = alloca i8, i32 %n                      ; 3
  call void @llvm.lifetime.start.p0(ptr %marked)    ; 4
  br i1 %c, label %late, label %early               ; 5
early:
  call void @llvm.lifetime.end.p0(ptr %marked)      ; 6
  br label %loop                                    ; 7
loop:
  %third = getelementptr i32, ptr %looped, i64 2    ; 8
  %byte = getelementptr i8, ptr %third, i64 -1      ; 9
  %some = getelementptr i8, ptr %byte, i32 %n       ; 10
  store i8 0, ptr %some                             ; 11
  br i1 %c, label %loop, label %out                 ; 12
late:
  call void @keep(ptr %escaped)                     ; 13
  call void @llvm.lifetime.end.p0(ptr %marked)      ; 14
  br label %out                                     ; 15
out:
  ret void                                          ; 16
}`)
const { body } = module.definitions()[0]
const local = (name: string) => body.findLocal(module.atoms.intern(name))
const analyses = new Analyses()

describe('stack slots', () => {
  it('lays out the slots of fixed size', () => {
    const { size, slots } = analyses.get(stackFrame, body)
    expect(size).toBe(38)
    expect([...slots.values()]).toMatchObject([
      { alloca: local('marked'), offset: 0, size: 1 },
      { alloca: local('looped'), offset: 16, size: 16 },
      { alloca: local('escaped'), offset: 32, size: 6, align: 2 },
    ])
  })

  it('tells which slot and offset a pointer refers to', () => {
    const pointers = analyses.get(slotPointers, body)
    expect(pointers.get(local('byte'))).toEqual({ alloca: local('looped'), offset: 7n })
    expect(pointers.get(local('some'))).toEqual({ alloca: local('looped'), offset: null })
  })

  it('follows markers along each path, and else goes by uses', () => {
    const { length, spans } = analyses.get(liveRanges, body)
    expect(length).toBe(17)
    expect([...spans.values()].map((each) => each.join(' '))).toEqual(['4,7 13,15', '8,13', '13,17'])
  })
})
