import { readFileSync } from 'node:fs';

const file = new URL('../../../../world/replica/testdata/golden.json', import.meta.url);

/** The connection that the Go replica is tested against too. */
export const golden = JSON.parse(readFileSync(file, 'utf8'));

export const bytes = (hex) => Buffer.from(hex, 'hex');
export const hex = (packet) => packet && Buffer.from(packet).toString('hex');
