closed: v2-bf5b9a02eba086012a41aec1
