closed: v2-9cbaac8e66c5de35be4ae910
