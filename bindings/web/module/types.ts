/** How C's types lie in the memory of wasm32. abi.ts describes every struct and function with these. */

export interface Layout<T> {
  readonly size: number;
  readonly align: number;
  /** For an integer, the least and the greatest. */
  readonly range?: readonly [number | bigint, number | bigint];
  read(view: DataView, at: number): T;
  /** `name` is what an error calls the value. */
  write(view: DataView, at: number, value: T, name: string): void;
}

export type Value<L> = L extends Layout<infer T> ? T : never;

/** One C value that a call reads or writes through a pointer. */
export class Slot<T> {
  /** Set once a call has written it, unless it was given from the start. */
  declare value: T;

  constructor(
    readonly layout: Layout<T>,
    value?: T,
  ) {
    if (value !== undefined) this.value = value;
  }
}

/** What a pointer to data may be given. It is copied in, and back out unless the pointer is const. */
export type Memory = ArrayBufferView | Slot<unknown> | null;

/** WebAssembly would silently wrap or round a number that does not fit. */
export function check(layout: Layout<unknown>, value: unknown, name: string): void {
  if (!layout.range) return;
  const [least, most] = layout.range;
  const number = value as number | bigint;
  const whole = typeof least === "bigint" ? typeof value === "bigint" : Number.isInteger(value);
  if (!whole || number < least || number > most) {
    const kind = typeof least === "bigint" ? "bigint" : "whole number";
    throw new RangeError(`${name} is ${number}; it must be a ${kind} from ${least} to ${most}`);
  }
}

type Kind = "Uint8" | "Int32" | "Uint32" | "Float32" | "Float64" | "BigInt64" | "BigUint64";

function scalar<T extends number | bigint>(kind: Kind, size: number, range?: [T, T]): Layout<T> {
  const [get, set] = [`get${kind}`, `set${kind}`] as const;
  const layout: Layout<T> = {
    size,
    align: size,
    range,
    read: (view, at) => view[get](at, true) as T,
    write(view, at, value, name) {
      check(layout, value, name);
      view[set](at, value as never, true);
    },
  };
  return layout;
}

export const u8 = scalar<number>("Uint8", 1, [0, 255]);
export const i32 = scalar<number>("Int32", 4, [-(2 ** 31), 2 ** 31 - 1]);
export const u32 = scalar<number>("Uint32", 4, [0, 2 ** 32 - 1]);
export const i64 = scalar<bigint>("BigInt64", 8, [-(2n ** 63n), 2n ** 63n - 1n]);
export const u64 = scalar<bigint>("BigUint64", 8, [0n, 2n ** 64n - 1n]);
export const f32 = scalar<number>("Float32", 4);
export const f64 = scalar<number>("Float64", 8);
export const usize = u32;
/** A result that is thrown unless it is `QD_OK`. */
export const status = { ...i32 };
/** A const pointer. */
export const input = { ...u32 };
/** A pointer that a call may write through. */
export const output = { ...u32 };

export function roundUp(offset: number, align: number): number {
  return Math.ceil(offset / align) * align;
}

export function array<T>(item: Layout<T>, count: number): Layout<readonly T[]> {
  return {
    size: item.size * count,
    align: item.align,
    read: (view, at) =>
      Array.from({ length: count }, (_, index) => item.read(view, at + index * item.size)),
    write(view, at, values, name) {
      if (values.length !== count) {
        throw new RangeError(`${name} has ${values.length} items; it needs ${count}`);
      }
      values.forEach((value, index) => item.write(view, at + index * item.size, value, name));
    },
  };
}

export function struct<F extends Record<string, Layout<unknown>>>(
  fields: F,
): Layout<{ [Name in keyof F]: Value<F[Name]> }> {
  let [end, align] = [0, 1];
  const placed = Object.entries(fields).map(([name, layout]) => {
    const offset = roundUp(end, layout.align);
    [end, align] = [offset + layout.size, Math.max(align, layout.align)];
    return { name, layout, offset };
  });
  return {
    size: roundUp(end, align),
    align,
    read(view, at) {
      const value: Record<string, unknown> = {};
      for (const { name, layout, offset } of placed) value[name] = layout.read(view, at + offset);
      return value as never;
    },
    write(view, at, value) {
      for (const { name, layout, offset } of placed) {
        layout.write(view, at + offset, value[name], name);
      }
    },
  };
}

/** An array of C values for a call to read. */
export function list<T>(item: Layout<T>, values: readonly T[]): Slot<readonly T[]> {
  return new Slot(array(item, values.length), values);
}

/** What a call needs to know of a `Handle`. */
export abstract class Owner<Kind extends string> {
  /** Never set: it keeps the kinds apart for the type checker. */
  declare readonly kind?: Kind;
  abstract readonly library: object;
  abstract readonly address: number;
}

export type Signature = (...args: never[]) => unknown;

/** An exported function, for `Library.call`. */
export interface Export<S extends Signature> {
  readonly name: string;
  readonly result: Layout<unknown> | null;
  readonly parameters: readonly (readonly [string, Layout<unknown>])[];
  /** Never set: it carries the type. */
  readonly signature?: S;
}

export function declare<S extends Signature>(
  name: string,
  result: Layout<unknown> | null,
  parameters: Record<string, Layout<unknown>>,
): Export<S> {
  return { name, result, parameters: Object.entries(parameters) };
}
