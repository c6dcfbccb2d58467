export { counted, grouped } from '../../shared/format'
