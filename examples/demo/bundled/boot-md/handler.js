// A stand-in for the demo. The real handler ships with OpenClaw.
export default async function () {}
