// Stands in for the `debug` package, which @stdlib logs its iterations through and which takes longer to load than a fit.
/* global module */
module.exports = () => () => {};
