export {Bendable} from './bendable.js';
export {Sliceable} from './sliceable.js';
