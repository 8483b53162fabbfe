#!/usr/bin/env node
import { loadProgram } from './program';

void loadProgram(__dirname)
  .main(process.argv.slice(2))
  .then((status) => (process.exitCode = status));
