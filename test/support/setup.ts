// A cast logs what a brain throws and goes on. In a test, that must be a failure.
console.error = (error) => {
  throw error instanceof Error ? error : new Error(String(error));
};
