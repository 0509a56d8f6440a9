export class Cat {
  constructor(readonly name: string) {}
  feed(grams: number): number {
    return grams;
  }
}

export class Dog {
  feed(grams: number): number {
    return grams * 2;
  }
}

export function adopt() {
  return [new Dog()];
}

export function max(values: number[]): number {
  return values[0];
}
