// A bundle of its own, since its tables are as large as all the models and most files are UTF-8.
export { encodingExists, getDecoder } from '@vscode/iconv-lite-umd';
