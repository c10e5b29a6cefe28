// A worker that posts a message at the interval, in milliseconds, that its address gives.
setInterval(() => postMessage(null), Number(location.search.slice(1)));
