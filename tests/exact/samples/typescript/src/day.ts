import { adopt as rescue, Cat } from './pets';

export function morning() {
  return rescue().map((pet) => pet.feed(1));
}

export function evening() {
  const label = '🐈 é'; return [new Cat(label)].map((pet) => pet.feed(2));
}

export function most() {
  return Math.max(evening()[0], morning()[0]);
}
