import { readFileSync } from 'node:fs';

const read = (name) => JSON.parse(readFileSync(new URL(`../../../../world/replica/testdata/${name}`, import.meta.url), 'utf8'));

/** The connections, one for each protocol, that the Go replica is tested against too. */
export const golden = read('golden.json');
export const golden2 = read('golden2.json');

export const bytes = (hex) => Buffer.from(hex, 'hex');
export const hex = (packet) => packet && Buffer.from(packet).toString('hex');
